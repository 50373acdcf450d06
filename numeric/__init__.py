"""The theory as fast numeric functions."""
