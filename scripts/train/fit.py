"""Fits the heads by gradient descent, and scores them."""

import numpy as np
import torch
from torch import nn

import heads
from photos import Kind, Photo
from samples import Sample
from views import resample

# Usual values. None was searched for.
EPOCHS = 8
BATCH = 4
LEARNING_RATE = 2e-3
WEIGHT_DECAY = 0.1

# Faces and text are rare, and dearer to miss.
RARE = (Kind.FACE, Kind.ANIMAL_FACE, Kind.TEXT)
KIND_WEIGHTS = torch.tensor([2.0 if kind in (Kind.SUBJECT, *RARE) else 1.0 for kind in Kind])
POSITIVE_WEIGHTS = torch.tensor([2.0 if kind in RARE else 1.0 for kind in Kind])

OVERLAP_SLACK = 50  # cells that count as overlapping, so that a picture may have no subject


def loss_of(design: heads.Design, model: nn.Sequential, sample: Sample) -> torch.Tensor:
    """The weighted cross-entropy, wherever the sample has labels, and what the subject's overlap
    lacks. That counts a small subject as much as a large one."""
    labels = torch.from_numpy(sample.targets[..., :design.kinds])
    known, targets = ~labels.isnan(), labels.nan_to_num()
    logits = heads.logits(model, sample.features)
    entropy = nn.functional.binary_cross_entropy_with_logits(
        logits, targets, weight=known * (KIND_WEIGHTS if design is heads.GENERAL else 1.0),
        pos_weight=POSITIVE_WEIGHTS[:design.kinds])
    found, wanted = (logits.sigmoid() * known)[..., Kind.SUBJECT], targets[..., Kind.SUBJECT]
    both = (found * wanted).sum()
    overlap = (both + OVERLAP_SLACK) / ((found + wanted).sum() - both + OVERLAP_SLACK)
    return entropy + design.overlap_weight * (1 - overlap)


def fit(design: heads.Design, samples: list[Sample]) -> nn.Sequential:
    torch.manual_seed(0)
    model = heads.make(design)
    batches = torch.cat([torch.randperm(len(samples)) for _ in range(EPOCHS)]).split(BATCH)
    optimizer = torch.optim.AdamW(model.parameters(), LEARNING_RATE, (0.9, 0.99),
                                  weight_decay=WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min(20 * step / len(batches), 1 - step / len(batches)))
    for batch in batches:
        optimizer.zero_grad()
        for index in batch:
            loss_of(design, model, samples[index]).backward()
        optimizer.step()
        schedule.step()
    return model.eval().requires_grad_(False)


def score(subject: nn.Sequential, general: nn.Sequential, cases: list[tuple[Photo, Sample]]) -> str:
    """Intersection over union at each photograph's own size: the mean over those that have such a
    thing, and pooled over all, which counts false finds in the others too."""
    counts = np.zeros((3, len(Kind), len(cases)))
    for number, (photo, sample) in enumerate(cases):
        probabilities = heads.probabilities(subject, general, sample.features)
        found = (resample(probabilities, *photo.masks.shape[:2]) > 0.5) & ~np.isnan(photo.masks)
        wanted = photo.masks > 0.5
        counts[..., number] = np.sum([found & wanted, found | wanted, wanted], axis=(1, 2))
    return "\n".join(
        f"  {kind.name.lower():12} mean {np.mean(common[there > 0] / either[there > 0]):.3f} over "
        f"{(there > 0).sum():3}, pooled {common.sum() / either.sum():.3f}"
        for kind, common, either, there in zip(Kind, *counts) if there.any())
