"""Renders that are never trained on. Models are chosen, and their doubts calibrated, on these.

Their tables, materials, fonts and camera come from other generators than those of training.
"""
