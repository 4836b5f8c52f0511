FROM python:3.11-slim

ENV PIP_NO_CACHE_DIR=1 PYTHONUNBUFFERED=1 SUPPORTDESK_HOME=/data SUPPORTDESK_MODELS=/models

WORKDIR /source
COPY requirements.txt .
RUN pip install -r requirements.txt
COPY . .
RUN pip install -c requirements.txt ".[postgres,anthropic]" \
    && useradd --create-home desk \
    && install -d -o desk -m 700 /data /models

USER desk
WORKDIR /data
VOLUME ["/data", "/models"]
EXPOSE 8501
# The first start downloads the models.
HEALTHCHECK --start-period=5m CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8501/api/health')"]
CMD ["supportdesk", "serve", "--host", "0.0.0.0", "--port", "8501", "--no-browser"]
