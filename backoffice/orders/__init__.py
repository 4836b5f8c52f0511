"""The shop's orders: storing, finding and importing them."""
