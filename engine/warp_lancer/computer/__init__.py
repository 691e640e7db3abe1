"""Computer players, and the advice that shortcuts borrow from them."""
