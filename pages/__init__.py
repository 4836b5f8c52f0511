"""Streamlit pages. They only draw."""
