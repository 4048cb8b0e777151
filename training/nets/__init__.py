"""The reader's nets, their examples, and the loop that trains them."""
