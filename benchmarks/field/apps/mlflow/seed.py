"""Fills the SQLite store whose URI is the argument."""
import sys

from mlflow import MlflowClient
from mlflow.entities import Metric, Param

EXPERIMENTS = {
    "churn": 14,
    "churn-weekly": 4,
    "demand-forecast": 8,
    "demand-forecast-eu": 3,
    "fraud-detection": 6,
    "image-tagging": 3,
    "pricing": 5,
    "pricing-sandbox": 2,
    "search-ranking": 4,
    "support-routing": 2,
}
RUNS = """baseline baseline-v2 forest forest-deep boosted boosted-tuned linear linear-l2 ensemble ensemble-small
    wide-net wide-net-dropout stacked stacked-final""".split()
MODELS = [
    f"{subject}-{kind}"
    for subject in "basket churn credit delivery demand fraud lead price review ticket".split()
    for kind in ["classifier", "classifier-lite", "scorer"]
]
START = 1_740_000_000_000
HOUR = 3_600_000

client = MlflowClient(sys.argv[1], sys.argv[1])
run_ids = []
for e, (name, count) in enumerate(EXPERIMENTS.items()):
    experiment = client.create_experiment(name, f"mlflow-artifacts:/{e + 1}")
    for n, run_name in enumerate(RUNS[:count]):
        time = START + (e * 24 + n) * HOUR
        tags = {"mlflow.user": ["amara", "bjorn", "chen"][n % 3], "stage": "dev"}
        run_id = client.create_run(experiment, time, tags, run_name).info.run_id
        accuracy = round(0.71 + (n * 37 + e * 11) % 240 / 1000, 3)
        client.log_batch(
            run_id,
            metrics=[Metric("accuracy", accuracy, time, 0), Metric("loss", round(1.2 - accuracy, 3), time, 0)],
            params=[
                Param("learning_rate", str([0.1, 0.03, 0.005][n % 3])),
                Param("max_depth", str(3 + n % 5)),
                Param("seed", str(1000 + e * 100 + n * 7)),
            ],
        )
        client.set_terminated(run_id, end_time=time + 90_000 + n * 7_000)
        run_ids.append(run_id)

for m, name in enumerate(MODELS):
    tags = {"team": ["growth", "risk", "platform", "support"][m % 4]}
    client.create_registered_model(name, tags, f"Serves the {name.split('-')[0]} API." if m % 2 else None)
    for run_id in run_ids[m : m + 1 + m % 3]:
        client.create_model_version(name, f"mlflow-artifacts:/models/{run_id}", run_id)
