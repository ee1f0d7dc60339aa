"""How a Python game becomes a widget. docs/new-game.md walks through an example."""
