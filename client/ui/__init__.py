"""The three front ends. Each shows the model and maps input to its commands."""
