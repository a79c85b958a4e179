import pytest


@pytest.fixture
def store(shared_store):
    return shared_store
