"""The two nets, their examples, and the loop that trains them."""
