FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv==0.13.15
ENV UV_PROJECT_ENVIRONMENT=/app UV_PYTHON_DOWNLOADS=never UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1
WORKDIR /src
# Dependencies first, so that a change to the code keeps their layer.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --no-install-project --python python3
COPY README.md LICENSE ./
COPY engine engine
COPY service service
COPY openapi openapi
COPY clients/typescript/src clients/typescript/src
RUN uv sync --locked --no-dev --no-editable --python python3

FROM python:3.11-slim
COPY --from=build /app /app
RUN install -d -o 10001 -g 10001 /data
ENV PATH=/app/bin:$PATH TAPETE_DATABASE_URL=sqlite:////data/tapete.db
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=30s --timeout=10s \
  CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/readyz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["tapete", "serve", "--host", "0.0.0.0", "--port", "8000"]
