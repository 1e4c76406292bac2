"""Charms and stunts."""
