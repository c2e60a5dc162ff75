"""Public Goods: everyone gains from the pot, and each gains most by keeping their own."""
