"""Figures, tables of claims, and notebooks rendered to one HTML page."""
