"""Who may use the desk: users, their sign-ins and API tokens."""
