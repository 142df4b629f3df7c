"""A scripted agent: a pause stands in for its model. Its waits shrink once Forerun has learned its habit.

    python3 examples/python/shop.py &
    FORERUN_CONFIG=examples/python/forerun.config.yaml npm start &
    FORERUN_KEY=... python3 examples/python/agent.py
"""

import json
import os
import random
import sys
import time

from forerun_client import Session

THINKING_SECONDS = 0.4
URL = os.environ.get("FORERUN_URL", "http://127.0.0.1:3000")
KEY = os.environ.get("FORERUN_KEY") or sys.exit("Set FORERUN_KEY to a key with the gateway scope, from the Access screen.")


def think_then_call(session, tool, arguments):
    time.sleep(THINKING_SECONDS)
    began = time.monotonic()
    result = json.loads(session.call(tool, arguments))
    print(f"  {tool} {(time.monotonic() - began) * 1000:4.0f} ms", end="")
    return result


for _ in range(int(sys.argv[1]) if sys.argv[1:] else 20):
    customer_id = f"CUS-{random.randrange(10_000, 100_000)}"
    with Session(URL, KEY, user=customer_id) as session:
        session.observe("user", f"I am {customer_id}. Where is my last order?")
        customer = think_then_call(session, "get_customer", {"customer_id": customer_id})
        order = think_then_call(session, "get_order", {"order_id": customer["last_order_id"]})
        reply = f"{order['order_id']} is {order['status']}."
        session.observe("assistant", reply)
        print(" ", reply, flush=True)
