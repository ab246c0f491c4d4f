"""The status of a request that is safe to send twice."""

from rest_framework import status


def created_if(is_new: bool) -> int:
    return status.HTTP_201_CREATED if is_new else status.HTTP_200_OK
