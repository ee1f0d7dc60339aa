"""The lab's figures, side by side. Run: python -m benchmarks.lab"""
