FROM python:3.11-slim
# `team,neural` adds PyTorch.
ARG EXTRAS=team
COPY . /source
RUN pip install --no-cache-dir --constraint /source/requirements-dev.txt "/source[$EXTRAS]" \
    && useradd --create-home --uid 1000 voxledger \
    && install -d -o voxledger -m 700 /workspace
USER voxledger
ENV VOXLEDGER_HOME=/workspace
ENTRYPOINT ["voxledger"]
CMD ["serve", "--host", "0.0.0.0"]
