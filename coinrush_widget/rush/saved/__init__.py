"""What the store keeps of Coin Rush: scores, played games, dailies and puzzle results."""
