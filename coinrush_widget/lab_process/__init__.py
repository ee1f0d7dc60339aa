"""The process in which widgets use the lab, so that the kernel never waits for Numba."""
