"""The likeliest games that would have given the evidence and the players' facts."""
