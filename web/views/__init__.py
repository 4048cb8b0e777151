"""The game as the page draws it. Every rule and every sentence about play is worked out here."""
