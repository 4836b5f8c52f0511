"""The few calls to Stripe that a refund needs."""

import stripe

from backoffice.money import Money
from backoffice.refunds.tables import RefundRow
from backoffice.settings import Settings

# Stripe's minor units aren't ISO's: it counts hundredths of ISK, for one. Other currencies have two decimals.
WHOLE_UNITS = "BIF CLP DJF GNF JPY KMF KRW MGA PYG RWF VND VUV XAF XOF XPF"
THOUSANDTHS = "BHD JOD KWD OMR TND"
MARK = "supportdesk_key"


class StripeApi:
    """Every method raises `stripe.StripeError`."""

    def __init__(self, settings: Settings, timeout: float) -> None:
        assert settings.stripe_key
        stripe.enable_telemetry = False
        self._v1 = stripe.StripeClient(
            settings.stripe_key.get_secret_value(),
            base_addresses={"api": str(settings.stripe_url).rstrip("/")} if settings.stripe_url else None,
            http_client=stripe.HTTPXClient(timeout=timeout, allow_sync_methods=True),
            max_network_retries=0,  # every retry is ours, and looks for the refund first
        ).v1

    def find(self, row: RefundRow) -> stripe.Refund | None:
        """Goes by our mark on the refund, which outlasts Stripe's memory of the idempotency key."""
        if row.stripe_id:
            return self._v1.refunds.retrieve(row.stripe_id)
        payment = row.payment or ""
        refunds = self._v1.refunds.list(
            {"payment_intent": payment, "limit": 100}
            if _is_intent(row)
            else {"charge": payment, "limit": 100}
        )
        marked = (
            r for r in refunds.auto_paging_iter() if getattr(r.metadata, MARK, None) == row.idempotency_key
        )
        return next(marked, None)

    def currency_of_payment(self, row: RefundRow) -> str:
        payments = self._v1.payment_intents if _is_intent(row) else self._v1.charges
        return payments.retrieve(row.payment or "").currency.upper()

    def create(self, row: RefundRow) -> stripe.Refund:
        decimals = 0 if row.currency in WHOLE_UNITS else 3 if row.currency in THOUSANDTHS else 2
        refund: stripe.params.RefundCreateParams = {
            "amount": int(Money(row.amount, row.currency).decimal.scaleb(decimals)),
            "metadata": {MARK: row.idempotency_key, "order": row.order_number},
        }
        refund["payment_intent" if _is_intent(row) else "charge"] = row.payment or ""
        return self._v1.refunds.create(refund, {"idempotency_key": row.idempotency_key})


def _is_intent(row: RefundRow) -> bool:
    return (row.payment or "").startswith("pi_")
