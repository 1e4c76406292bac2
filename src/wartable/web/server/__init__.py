"""The running table: who may come in, what it holds, and the work that it does beside the pages."""
