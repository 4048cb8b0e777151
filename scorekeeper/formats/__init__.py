"""Games as text: scoresheets, the scorepad, and what people type."""
