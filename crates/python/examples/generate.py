"""Generates text with a GPT-2 model whose layers are split among the ranks (tensor parallelism).

Run it with `torchrun --nproc-per-node 2 generate.py`, after `pip install transformers`.

Each rank keeps some of the attention heads and a part of each MLP, so a token costs two small
all_reduce calls per layer. The tokens must be those that the whole model gives in one process.
"""

import argparse
import sys
import time
from datetime import timedelta

import torch
import torch.distributed as dist
from torch import nn
from transformers import AutoTokenizer, GPT2LMHeadModel
from transformers.pytorch_utils import Conv1D


def own_part(tensor: torch.Tensor, dim: int) -> torch.Tensor:
    return tensor.chunk(dist.get_world_size(), dim)[dist.get_rank()].clone()


class ColumnParallel(nn.Module):
    """Computes this rank's part of each of the `outputs` that a layer has side by side."""

    def __init__(self, layer: Conv1D, outputs: int = 1) -> None:
        super().__init__()
        self.weight, self.bias = (
            torch.cat([own_part(output, -1) for output in whole.chunk(outputs, -1)], -1)
            for whole in (layer.weight, layer.bias)
        )

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        return inputs @ self.weight + self.bias


class RowParallel(nn.Module):
    """Takes this rank's part of a layer's input, and gives every rank the whole output."""

    def __init__(self, layer: Conv1D) -> None:
        super().__init__()
        self.weight, self.bias = own_part(layer.weight, 0), layer.bias

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        outputs = inputs @ self.weight
        dist.all_reduce(outputs)
        return outputs + self.bias


def split(model: GPT2LMHeadModel) -> None:
    ranks = dist.get_world_size()
    if model.config.n_head % ranks:
        sys.exit(f"{ranks} ranks cannot share {model.config.n_head} attention heads evenly")
    for block in model.transformer.h:
        # One layer computes the queries, the keys and the values.
        block.attn.c_attn = ColumnParallel(block.attn.c_attn, outputs=3)
        block.attn.split_size //= ranks
        block.attn.c_proj = RowParallel(block.attn.c_proj)
        block.mlp.c_fc = ColumnParallel(block.mlp.c_fc)
        block.mlp.c_proj = RowParallel(block.mlp.c_proj)


def generate(model: GPT2LMHeadModel, prompt: list[int], count: int) -> list[int]:
    """Returns the next `count` tokens. Nothing is random, so every rank picks the same ones."""
    inputs = torch.tensor([prompt])
    outputs = model.generate(
        inputs,
        attention_mask=torch.ones_like(inputs),
        pad_token_id=model.config.eos_token_id,
        min_new_tokens=count,
        max_new_tokens=count,
        do_sample=False,
        repetition_penalty=1.3,  # A small model would soon repeat one sentence.
    )
    return outputs[0, len(prompt) :].tolist()


@torch.inference_mode()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--backend", default="isomem")
    parser.add_argument("--model", default="distilbert/distilgpt2", help="a name or a folder")
    parser.add_argument("--prompt", default="A supercomputer is a machine that")
    parser.add_argument("--tokens", type=int, default=64)
    args = parser.parse_args()
    if args.tokens < 1 or not args.prompt:
        parser.error("it needs a prompt, and at least 1 token to generate")

    tokenizer = AutoTokenizer.from_pretrained(args.model)
    model = GPT2LMHeadModel.from_pretrained(args.model)
    prompt = tokenizer.encode(args.prompt)
    expected = generate(model, prompt, args.tokens)

    dist.init_process_group(args.backend, timeout=timedelta(minutes=2))
    split(model)
    dist.barrier()
    start = time.perf_counter()
    tokens = generate(model, prompt, args.tokens)
    seconds = time.perf_counter() - start

    if tokens != expected:
        sys.exit(f"rank {dist.get_rank()} got {tokens}, but a single process gets {expected}")
    if dist.get_rank() == 0:
        print(tokenizer.decode(prompt + tokens))
        print("These are the tokens of a single process.")
        print(f"tokens per second: {args.tokens / seconds:.1f}")
    dist.destroy_process_group()


if __name__ == "__main__":
    main()
