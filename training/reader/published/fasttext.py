"""FastText word vectors, averaged, under a logistic regression."""

from itertools import compress

import numpy as np
from gensim.models import FastText
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import scale

from training.reader.published.split import Split


def fasttext(split: Split) -> np.ndarray:
    """Test scores. The vectors are learnt from the training conversations."""
    sentences = list(compress(split.documents, split.training))
    vectors = FastText(sentences, sg=1, min_count=2, epochs=15, bucket=100_000, workers=1).wv
    means = scale([vectors.get_mean_vector(words or [""]) for words in split.documents])
    model = LogisticRegression(C=0.1, max_iter=1000)
    model.fit(means[split.training], split.labels[split.training], split.class_weights)
    return model.predict_proba(means[~split.training])[:, 1]
