"""The lab's plots. Matplotlib is slow to import, so these modules load on first use."""
