"""This package models a game as a chain of facts, with its fair deal, record and standings."""
