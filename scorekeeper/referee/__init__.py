"""Evidence to moves: weighs whole explanations of what the camera saw, and asks if two are close."""
