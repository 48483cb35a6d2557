"""This package is the full-screen front end: it draws the model, and maps keys to its commands."""
