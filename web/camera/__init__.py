"""The processes that open cameras and read pictures, and what they report. It knows no table."""
