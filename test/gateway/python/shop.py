"""The tools that every client is given."""

from pydantic import BaseModel


class Status(BaseModel):
    status: str


class Shop:
    """`results` sets the text that a tool returns."""

    def __init__(self, results=None):
        self.ran = []
        self.results = results or {}
        self.tools = [self.lookup_order, self.refund, self.read_page]

    def lookup_order(self, order: str) -> str:
        """Finds an order."""
        return self.run("lookup_order", {"order": order})

    def refund(self, order: str, amount: int) -> str:
        """Pays an order back."""
        return self.run("refund", {"order": order, "amount": amount})

    def read_page(self, order: str) -> str:
        """Reads an order's reviews."""
        return self.run("read_page", {"order": order})

    def run(self, name, arguments):
        self.ran.append(" ".join(map(str, [name, *arguments.values()])))
        return self.results.get(name, '{"order":"%s","status":"shipped"}' % arguments["order"])


def schema(**types):
    properties = {name: {"type": kind} for name, kind in types.items()}
    return {"type": "object", "properties": properties, "required": list(types), "additionalProperties": False}


SCHEMAS = {
    "lookup_order": schema(order="string"),
    "refund": schema(order="string", amount="integer"),
    "read_page": schema(order="string"),
}
