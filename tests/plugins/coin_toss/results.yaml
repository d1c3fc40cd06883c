outcomes: {failure: Failure, success: Success}
facts: {heads: Heads}
