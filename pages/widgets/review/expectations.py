"""The fields of a check."""

import streamlit as st


def expectation_fields(
    question: str = "", fact: str = "", source: str = "", tool: str = ""
) -> dict[str, object]:
    fields: dict[str, object] = {"question": st.text_area("Question", question, height=68)}
    facts, sources, tools = st.columns(3)
    fields["fact"] = facts.text_input("The reply must say", fact, placeholder="Such as: 30 days")
    fields["source"] = sources.text_input("It must cite", source, placeholder="Such as: returns.md")
    fields["tool"] = tools.text_input("It must use the tool", tool, placeholder="Such as: order_status")
    return fields
