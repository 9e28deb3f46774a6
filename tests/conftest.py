from hypothesis import HealthCheck, settings

settings.register_profile(
    "gamekit", max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("gamekit")
