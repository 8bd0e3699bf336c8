# The Python that the gateway's tests run real clients in.
channels: [conda-forge]
dependencies:
  - python >=3.12,<3.14
  - openai >=2
  - anthropic >=1
  - langgraph >=1.1
  - langchain-openai >=1.1
