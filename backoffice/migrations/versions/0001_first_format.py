"""The first format."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

# Without accents and split at punctuation, as SQLite's tokenizer has it.
_TEXT = "new.message || ' ' || new.reply || ' ' || new.order_numbers"
_WORDS = rf"regexp_replace(normalize({_TEXT}, NFD), '[\u0300-\u036f]', '', 'g')"
_VECTOR = f"to_tsvector('english', regexp_replace({_WORDS}, '[!-/:-@[-`{{-~]', ' ', 'g'))"

_ADD = """INSERT INTO turn_words (rowid, message, reply, order_numbers)
    VALUES (new.id, new.message, new.reply, new.order_numbers);"""
_DROP = """INSERT INTO turn_words (turn_words, rowid, message, reply, order_numbers)
    VALUES ('delete', old.id, old.message, old.reply, old.order_numbers);"""

WORD_INDEX = {
    "sqlite": [
        """CREATE VIRTUAL TABLE turn_words USING fts5(message, reply, order_numbers,
            content='turns', content_rowid='id', columnsize=0,
            tokenize='porter unicode61 remove_diacritics 2')""",
        f"CREATE TRIGGER turn_words_insert AFTER INSERT ON turns BEGIN {_ADD} END",
        f"CREATE TRIGGER turn_words_delete AFTER DELETE ON turns BEGIN {_DROP} END",
        f"""CREATE TRIGGER turn_words_update
            AFTER UPDATE OF message, reply, order_numbers ON turns BEGIN {_DROP} {_ADD} END""",
    ],
    "postgresql": [
        # Stored, because a plan that skips an index on the expression would parse every turn it passes.
        "CREATE TABLE turn_words (id integer PRIMARY KEY, words tsvector NOT NULL)",
        "CREATE INDEX turn_words_index ON turn_words USING gin (words) WITH (fastupdate = off)",
        f"""CREATE FUNCTION turn_words_follow() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            IF tg_op = 'TRUNCATE' THEN TRUNCATE turn_words; END IF;
            IF tg_op IN ('UPDATE', 'DELETE') THEN DELETE FROM turn_words WHERE id = old.id; END IF;
            IF tg_op IN ('UPDATE', 'INSERT') THEN INSERT INTO turn_words VALUES (new.id, {_VECTOR}); END IF;
            RETURN NULL;
        END $$""",
        """CREATE TRIGGER turn_words_change
            AFTER INSERT OR DELETE OR UPDATE OF message, reply, order_numbers ON turns
            FOR EACH ROW EXECUTE FUNCTION turn_words_follow()""",
        """CREATE TRIGGER turn_words_truncate AFTER TRUNCATE ON turns
            EXECUTE FUNCTION turn_words_follow()""",
    ],
}

# Two changes are let through: emptying a note, to erase a customer, and removing the sample shop.
_FIXED = "id, at, actor, refund_id, order_number, step, status, amount, currency, rule, sample"
_REFUSED = "'The refund ledger is append-only.'"
_GUARDS = {
    "no_change": (f"UPDATE OF {_FIXED}", "TRUE"),
    "no_rewording": ("UPDATE OF note", "NEW.note <> ''"),
    "no_removal": ("DELETE", "NOT OLD.sample"),
}
APPEND_ONLY_LEDGER = {
    "sqlite": [
        f"CREATE TRIGGER refund_ledger_{name} BEFORE {event} ON refund_ledger "
        f"WHEN {condition} BEGIN SELECT RAISE(ABORT, {_REFUSED}); END"
        for name, (event, condition) in _GUARDS.items()
    ],
    "postgresql": [
        "CREATE FUNCTION refund_ledger_refuse() RETURNS trigger LANGUAGE plpgsql "
        f"AS $$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = {_REFUSED}; END $$",
        *(
            f"CREATE TRIGGER refund_ledger_{name} BEFORE {event} ON refund_ledger "
            f"FOR EACH ROW WHEN ({condition}) EXECUTE FUNCTION refund_ledger_refuse()"
            for name, (event, condition) in _GUARDS.items()
        ),
        "CREATE TRIGGER refund_ledger_no_emptying BEFORE TRUNCATE ON refund_ledger "
        "EXECUTE FUNCTION refund_ledger_refuse()",
    ],
}


def upgrade() -> None:
    op.create_table(
        "api_tokens",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("created_by", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_api_tokens"),
        sa.UniqueConstraint("digest", name="uq_api_tokens_digest"),
    )
    op.create_table(
        "cached_answers",
        sa.Column("question", sa.Text(), nullable=False),
        sa.Column("basis", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("answer", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("question", name="pk_cached_answers"),
    )
    op.create_index("ix_cached_answers_at", "cached_answers", ["at"], unique=False)
    op.create_index("ix_cached_answers_basis", "cached_answers", ["basis"], unique=False)
    op.create_table(
        "conversations",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("staff", sa.Text(), nullable=False),
        sa.Column("started_at", sa.DateTime(), nullable=False),
        sa.Column("updated_at", sa.DateTime(), nullable=False),
        sa.Column("sample", sa.Boolean(), nullable=False),
        sa.Column("resolved", sa.Boolean(), nullable=False),
        sa.Column("escalated", sa.Boolean(), nullable=False),
        sa.Column("has_subject", sa.Boolean(), nullable=False),
        sa.Column("specialist", sa.Text(), nullable=False),
        sa.Column("engine", sa.Text(), nullable=False),
        sa.Column("turn_count", sa.Integer(), nullable=False),
        sa.Column("tokens", sa.BigInteger(), nullable=False),
        sa.Column("memory", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_conversations"),
    )
    op.create_index("ix_conversations_sample", "conversations", ["sample"], unique=False)
    op.create_index("ix_conversations_started_at", "conversations", ["started_at"], unique=False)
    op.create_index("ix_conversations_updated_at", "conversations", ["updated_at"], unique=False)
    op.create_table(
        "corrections",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("question", sa.Text(), nullable=False),
        sa.Column("answer", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("document", sa.Text(), nullable=True),
        sa.Column("document_checksum", sa.Text(), nullable=True),
        sa.Column("turn", sa.Integer(), nullable=True),
        sa.Column("conversation", sa.Text(), nullable=True),
        sa.Column("suggested_by", sa.Text(), nullable=False),
        sa.Column("suggested_at", sa.DateTime(), nullable=False),
        sa.Column("decided_by", sa.Text(), nullable=True),
        sa.Column("decided_at", sa.DateTime(), nullable=True),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("decisions", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_corrections"),
    )
    op.create_index("ix_corrections_status", "corrections", ["status"], unique=False)
    op.create_index("ix_corrections_turn", "corrections", ["turn"], unique=False)
    op.create_table(
        "document_revision",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_document_revision"),
    )
    op.create_table(
        "documents",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("checksum", sa.Text(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("passages", sa.Integer(), nullable=False),
        sa.Column("warnings", sa.JSON(), nullable=False),
        sa.Column("internal", sa.Boolean(), nullable=False),
        sa.Column("sample", sa.Boolean(), nullable=False),
        sa.Column("updated_at", sa.DateTime(), nullable=False),
        sa.Column("updated_by", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_documents"),
    )
    op.create_index("ix_documents_updated_at", "documents", ["updated_at"], unique=False)
    op.create_table(
        "gaps",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("times", sa.Integer(), nullable=False),
        sa.Column("last_asked_at", sa.DateTime(), nullable=False),
        sa.Column("vector", sa.LargeBinary(), nullable=False),
        sa.Column("countries", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_gaps"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_gaps_rank", "gaps", ["status", "times", "last_asked_at"], unique=False)
    op.create_index("ix_gaps_recent", "gaps", ["status", "last_asked_at"], unique=False)
    op.create_table(
        "notices",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("channel", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.Column("ticket", sa.Integer(), nullable=True),
        sa.Column("posted_at", sa.DateTime(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("failure", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_notices"),
    )
    op.create_index("ix_notices_channel_due_at", "notices", ["channel", "due_at"], unique=False)
    op.create_table(
        "order_revision",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_order_revision"),
    )
    op.create_table(
        "order_terms",
        sa.Column("term", sa.Text().with_variant(sa.Text(collation="C"), "postgresql"), nullable=False),
        sa.Column("sort_time", sa.BigInteger(), nullable=False),
        sa.Column("number", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("term", "sort_time", "number", name="pk_order_terms"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "orders",
        sa.Column("number", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("shop_status", sa.Text(), nullable=True),
        sa.Column("paid", sa.Boolean(), nullable=True),
        sa.Column("currency", sa.Text(), nullable=False),
        sa.Column("total", sa.BigInteger(), nullable=False),
        sa.Column("shipping", sa.BigInteger(), nullable=False),
        sa.Column("tax", sa.BigInteger(), nullable=False),
        sa.Column("discount", sa.BigInteger(), nullable=False),
        sa.Column("imported_refunded", sa.BigInteger(), nullable=False),
        sa.Column("refunded_here", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("items", sa.JSON(), nullable=False),
        sa.Column("customer_name", sa.Text(), nullable=True),
        sa.Column("email", sa.Text(), nullable=True),
        sa.Column("country", sa.Text(), nullable=True),
        sa.Column("ordered_at", sa.DateTime(), nullable=True),
        sa.Column("fulfilled_at", sa.DateTime(), nullable=True),
        sa.Column("delivered_at", sa.DateTime(), nullable=True),
        sa.Column("carrier", sa.Text(), nullable=True),
        sa.Column("tracking_number", sa.Text(), nullable=True),
        sa.Column("tracking_url", sa.Text(), nullable=True),
        sa.Column("payment_reference", sa.Text(), nullable=True),
        sa.Column("imported_at", sa.DateTime(), nullable=False),
        sa.Column("sort_time", sa.BigInteger(), nullable=False),
        sa.Column("revision", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("sample", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("number", name="pk_orders"),
    )
    op.create_index("ix_orders_key", "orders", ["key"], unique=False)
    op.create_index(
        "ix_orders_sample",
        "orders",
        ["sample"],
        unique=False,
        sqlite_where=sa.text("sample = 1"),
        postgresql_where=sa.text("sample"),
    )
    op.create_index("ix_orders_sort_time_number", "orders", ["sort_time", "number"], unique=False)
    op.create_table(
        "preferences",
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("value", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_preferences"),
    )
    op.create_table(
        "refunds",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("order_number", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.Column("asked", sa.BigInteger(), nullable=False),
        sa.Column("currency", sa.Text(), nullable=False),
        sa.Column("wanted", sa.JSON(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
        sa.Column("covers", sa.Text(), nullable=False),
        sa.Column("parts", sa.JSON(), nullable=False),
        sa.Column("breaches", sa.JSON(), nullable=False),
        sa.Column("window", sa.JSON(), nullable=True),
        sa.Column("conversation", sa.Text(), nullable=True),
        sa.Column("turn", sa.Integer(), nullable=True),
        sa.Column("ticket", sa.Integer(), nullable=True),
        sa.Column("sample", sa.Boolean(), nullable=False),
        sa.Column("proposed_by", sa.Text(), nullable=False),
        sa.Column("proposed_at", sa.DateTime(), nullable=False),
        sa.Column("decided_by", sa.Text(), nullable=True),
        sa.Column("decided_at", sa.DateTime(), nullable=True),
        sa.Column("decision", sa.Text(), nullable=False),
        sa.Column("paid_at", sa.DateTime(), nullable=True),
        sa.Column("imported_seen", sa.BigInteger(), nullable=False),
        sa.Column("in_import", sa.Boolean(), nullable=False),
        sa.Column("imported_rise", sa.BigInteger(), nullable=False),
        sa.Column("payment", sa.Text(), nullable=True),
        sa.Column("idempotency_key", sa.Text(), nullable=False),
        sa.Column("sent", sa.Boolean(), nullable=False),
        sa.Column("stripe_id", sa.Text(), nullable=True),
        sa.Column("problem", sa.Text(), nullable=False),
        sa.Column("tries", sa.Integer(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=True),
        sa.CheckConstraint("amount > 0 AND amount <= asked", name="ck_refunds_amount"),
        sa.PrimaryKeyConstraint("id", name="pk_refunds"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_refunds_conversation", "refunds", ["conversation"], unique=False)
    op.create_index("ix_refunds_due_at", "refunds", ["due_at"], unique=False)
    op.create_index("ix_refunds_order_number", "refunds", ["order_number"], unique=False)
    op.create_index("ix_refunds_proposed_at", "refunds", ["proposed_at"], unique=False)
    op.create_index("ix_refunds_status_id", "refunds", ["status", "id"], unique=False)
    op.create_table(
        "setup_code",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("code", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_setup_code"),
        info={"backed_up": False},
    )
    op.create_table(
        "sign_in_attempts",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("count", sa.Integer(), nullable=False),
        sa.Column("since", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name="pk_sign_in_attempts"),
        info={"backed_up": False},
    )
    op.create_index("ix_sign_in_attempts_since", "sign_in_attempts", ["since"], unique=False)
    op.create_table(
        "tallies",
        sa.Column("staff", sa.Text(), nullable=False),
        sa.Column("measure", sa.Text(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("specialist", sa.Text(), nullable=False),
        sa.Column("engine", sa.Text(), nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("staff", "measure", "day", "key", "specialist", "engine", name="pk_tallies"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "tally_calendar",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("zone", sa.Text(), nullable=False),
        sa.Column("counted_from", sa.Date(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_tally_calendar"),
    )
    op.create_table(
        "tickets",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("summary", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("order_number", sa.Text(), nullable=True),
        sa.Column("conversation", sa.Text(), nullable=True),
        sa.Column("turn", sa.Integer(), nullable=True),
        sa.Column("priority", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("owner", sa.Text(), nullable=True),
        sa.Column("opened_by", sa.Text(), nullable=False),
        sa.Column("opened_at", sa.DateTime(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=False),
        sa.Column("resolved_at", sa.DateTime(), nullable=True),
        sa.Column("resolution", sa.Text(), nullable=True),
        sa.Column("sample", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_tickets"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_tickets_opened_at", "tickets", ["opened_at"], unique=False)
    op.create_index("ix_tickets_order_number", "tickets", ["order_number"], unique=False)
    op.create_index("ix_tickets_status_due_at", "tickets", ["status", "due_at"], unique=False)
    op.create_index("ix_tickets_status_resolved_at", "tickets", ["status", "resolved_at"], unique=False)
    op.create_table(
        "uploads",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("by", sa.Text(), nullable=False),
        sa.Column("internal", sa.Boolean(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("beat", sa.DateTime(), nullable=True),
        sa.Column("step", sa.Text(), nullable=False),
        sa.Column("share", sa.Double(), nullable=False),
        sa.Column("result", sa.JSON(none_as_null=True), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_uploads"),
    )
    op.create_table(
        "users",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("login", sa.Text(), nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("password_hash", sa.Text(), nullable=True),
        sa.Column("disabled", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("signed_in_at", sa.DateTime(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_users"),
        sa.UniqueConstraint("login", name="uq_users_login"),
    )
    op.create_table(
        "conversation_notes",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("conversation", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["conversation"],
            ["conversations.id"],
            name="fk_conversation_notes_conversation",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name="pk_conversation_notes"),
    )
    op.create_index(
        "ix_conversation_notes_conversation", "conversation_notes", ["conversation"], unique=False
    )
    op.create_table(
        "document_versions",
        sa.Column("document", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("by", sa.Text(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
        sa.Column("format", sa.Text(), nullable=False),
        sa.Column("parsed", sa.JSON(), nullable=False),
        sa.Column("original", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["document"], ["documents.name"], name="fk_document_versions_document", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("document", "number", name="pk_document_versions"),
    )
    op.create_table(
        "order_mentions",
        sa.Column("order_number", sa.Text(), nullable=False),
        sa.Column("conversation", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["conversation"], ["conversations.id"], name="fk_order_mentions_conversation", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("order_number", "conversation", name="pk_order_mentions"),
    )
    op.create_index("ix_order_mentions_conversation", "order_mentions", ["conversation"], unique=False)
    op.create_table(
        "passages",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("document", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("page", sa.Integer(), nullable=True),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("section", sa.Text(), nullable=False),
        sa.Column("question", sa.Text(), nullable=True),
        sa.Column("text", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["document"], ["documents.name"], name="fk_passages_document"),
        sa.PrimaryKeyConstraint("id", name="pk_passages"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_passages_digest", "passages", ["digest"], unique=False)
    op.create_index("ix_passages_document_position", "passages", ["document", "position"], unique=False)
    op.create_table(
        "refund_ledger",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("actor", sa.Text(), nullable=False),
        sa.Column("refund_id", sa.Integer(), nullable=False),
        sa.Column("order_number", sa.Text(), nullable=False),
        sa.Column("step", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.Column("currency", sa.Text(), nullable=False),
        sa.Column("rule", sa.Text(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
        sa.Column("sample", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["refund_id"], ["refunds.id"], name="fk_refund_ledger_refund_id"),
        sa.PrimaryKeyConstraint("id", name="pk_refund_ledger"),
    )
    op.create_index("ix_refund_ledger_refund_id", "refund_ledger", ["refund_id"], unique=False)
    op.create_table(
        "sign_in_sessions",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name="fk_sign_in_sessions_user_id"),
        sa.PrimaryKeyConstraint("digest", name="pk_sign_in_sessions"),
        info={"backed_up": False},
    )
    op.create_table(
        "ticket_conversations",
        sa.Column("ticket", sa.Integer(), nullable=False),
        sa.Column("conversation", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["ticket"], ["tickets.id"], name="fk_ticket_conversations_ticket", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("ticket", "conversation", name="pk_ticket_conversations"),
    )
    op.create_index(
        "ix_ticket_conversations_conversation", "ticket_conversations", ["conversation"], unique=False
    )
    op.create_table(
        "ticket_notes",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("ticket", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("staff", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["ticket"], ["tickets.id"], name="fk_ticket_notes_ticket", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_ticket_notes"),
    )
    op.create_index("ix_ticket_notes_ticket", "ticket_notes", ["ticket"], unique=False)
    op.create_table(
        "turns",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("conversation", sa.Text(), nullable=False),
        sa.Column("staff", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("heartbeat_at", sa.DateTime(), nullable=False),
        sa.Column("seconds", sa.Double(), nullable=True),
        sa.Column("first_token_seconds", sa.Double(), nullable=True),
        sa.Column("rating", sa.Boolean(), nullable=True),
        sa.Column("rating_reason", sa.Text(), nullable=False),
        sa.Column("specialist", sa.Text(), nullable=False),
        sa.Column("engine", sa.Text(), nullable=False),
        sa.Column("model", sa.Text(), nullable=False),
        sa.Column("input_tokens", sa.Integer(), nullable=False),
        sa.Column("output_tokens", sa.Integer(), nullable=False),
        sa.Column("labels", sa.Text(), nullable=False),
        sa.Column("order_numbers", sa.Text(), nullable=False),
        sa.Column("message", sa.Text(), nullable=False),
        sa.Column("reply", sa.Text(), nullable=False),
        sa.Column("answer", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["conversation"], ["conversations.id"], name="fk_turns_conversation", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_turns"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_turns_at", "turns", ["at"], unique=False)
    op.create_index("ix_turns_conversation", "turns", ["conversation", "id"], unique=False)
    op.create_index("ix_turns_rating", "turns", ["rating", "at"], unique=False)
    op.create_index(
        "ix_turns_running",
        "turns",
        ["conversation"],
        unique=False,
        sqlite_where=sa.text("status = 'running'"),
        postgresql_where=sa.text("status = 'running'"),
    )
    op.create_table(
        "upload_files",
        sa.Column("upload", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("format", sa.Text(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["upload"], ["uploads.id"], name="fk_upload_files_upload", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("upload", "position", name="pk_upload_files"),
    )
    op.create_table(
        "checks",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("question", sa.Text(), nullable=False),
        sa.Column("fact", sa.Text(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("tool", sa.Text(), nullable=False),
        sa.Column("saved_by", sa.Text(), nullable=False),
        sa.Column("saved_at", sa.DateTime(), nullable=False),
        sa.Column("turn", sa.Integer(), nullable=True),
        sa.Column("latest", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("before", sa.JSON(none_as_null=True), nullable=True),
        sa.ForeignKeyConstraint(["turn"], ["turns.id"], name="fk_checks_turn", ondelete="SET NULL"),
        sa.PrimaryKeyConstraint("id", name="pk_checks"),
        sa.UniqueConstraint("turn", name="uq_checks_turn"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "gap_askings",
        sa.Column("turn", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("question", sa.Text(), nullable=False),
        sa.Column("gap", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["gap"], ["gaps.id"], name="fk_gap_askings_gap", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["turn"], ["turns.id"], name="fk_gap_askings_turn", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("turn", name="pk_gap_askings"),
    )
    op.create_index("ix_gap_askings_gap", "gap_askings", ["gap", "turn"], unique=False)

    connection = op.get_bind()
    for statement in WORD_INDEX[connection.dialect.name] + APPEND_ONLY_LEDGER[connection.dialect.name]:
        connection.exec_driver_sql(statement)
