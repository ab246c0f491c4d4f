"""Each module here sends messages by one medium, or raises ``DeliveryError``."""
