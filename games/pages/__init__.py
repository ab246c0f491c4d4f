"""The pages. They use the same services and seat views as the API."""
