"""The ONNX zoo's MNIST network, as a peer. Its time does not depend on its weights."""

import numpy as np
import onnxruntime
from onnx import TensorProto, helper, numpy_helper

WEIGHTS = {
    "w1": (8, 1, 5, 5),
    "b1": (8,),
    "w2": (16, 8, 5, 5),
    "b2": (16,),
    "w3": (256, 10),
    "b3": (10,),
}


def graph(batch):
    node, rng = helper.make_node, np.random.default_rng(0)
    layers = [
        node("Conv", ["images", "w1", "b1"], ["conv1"], auto_pad="SAME_UPPER"),
        node("Relu", ["conv1"], ["relu1"]),
        node("MaxPool", ["relu1"], ["pool1"], kernel_shape=[2, 2], strides=[2, 2]),
        node("Conv", ["pool1", "w2", "b2"], ["conv2"], auto_pad="SAME_UPPER"),
        node("Relu", ["conv2"], ["relu2"]),
        node("MaxPool", ["relu2"], ["pool2"], kernel_shape=[3, 3], strides=[3, 3]),
        node("Flatten", ["pool2"], ["flat"]),
        node("Gemm", ["flat", "w3", "b3"], ["scores"]),
    ]
    weights = [
        numpy_helper.from_array(rng.normal(0, 0.1, shape).astype(np.float32), name)
        for name, shape in WEIGHTS.items()
    ]
    images = helper.make_tensor_value_info("images", TensorProto.FLOAT, [batch, 1, 28, 28])
    scores = helper.make_tensor_value_info("scores", TensorProto.FLOAT, [batch, 10])
    return helper.make_graph(layers, "mnist", [images], [scores], weights)


def predictor(batch, threads):
    """A function from (n, 784) rows to answers, which calls the network `batch` rows at a time."""
    model = helper.make_model_gen_version(graph(batch), opset_imports=[helper.make_opsetid("", 13)])
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    session = onnxruntime.InferenceSession(
        model.SerializeToString(), options, providers=["CPUExecutionProvider"]
    )

    def predict(rows):
        batches = rows.reshape(-1, batch, 1, 28, 28)
        return np.vstack([session.run(None, {"images": one})[0] for one in batches]).argmax(axis=1)

    return predict
