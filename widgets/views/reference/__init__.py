"""The reference views: the action index, the glossary, the reader's sheets and the aids."""
