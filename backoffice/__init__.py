"""The shop's records and rules, free of LangChain and Streamlit."""
