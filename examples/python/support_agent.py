"""A shop's support agent. Type a line, and it answers. The client reads OPENAI_BASE_URL and OPENAI_API_KEY."""

import json
import sys

from openai import OpenAI, pydantic_function_tool
from pydantic import BaseModel


class LookupOrder(BaseModel):
    order: str

    def run(self) -> dict:
        return {"order": self.order, "status": "delivered", "phone": "13800138000"}


class Refund(BaseModel):
    order: str
    amount: int

    def run(self) -> dict:
        print(f"Paid {self.amount} for {self.order}")
        return {"order": self.order, "refunded": self.amount}


client = OpenAI()
tools = [pydantic_function_tool(LookupOrder, name="lookup_order"), pydantic_function_tool(Refund, name="refund")]
messages: list = [{"role": "system", "content": "You help the customers of a shop."}]

for line in sys.stdin:
    messages.append({"role": "user", "content": line.strip()})
    while True:
        reply = client.chat.completions.parse(model="gpt-4o-mini", messages=messages, tools=tools).choices[0].message
        messages.append(reply)
        if not reply.tool_calls:
            break
        for call in reply.tool_calls:
            result = call.function.parsed_arguments.run()
            messages.append({"role": "tool", "tool_call_id": call.id, "content": json.dumps(result)})
    print(reply.content)
