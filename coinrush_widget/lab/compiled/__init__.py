"""The rules and the bots again, in Numba. Tests hold them to the readable engine in `rush`."""
