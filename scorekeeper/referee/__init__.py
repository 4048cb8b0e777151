"""Evidence to moves: weighs explanations of what the camera saw, and asks if two are close."""
