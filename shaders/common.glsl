// Shared by every shader.
