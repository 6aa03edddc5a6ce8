package dev.assay.scorer.engine;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CudaLibrariesTest {
    @Test
    void namesOnlyWhatThisEngineLacks() {
        assertThat(CudaLibraries.ONNX_RUNTIME.advice(name -> !name.matches("lib(cudnn|nvrtc|cusolver).*")))
                .contains("lacks libcudnn.so.9, libnvrtc.so.12.");
    }

    @Test
    void withEveryLibraryThereTheDeviceIsInDoubt() {
        assertThat(CudaLibraries.TENSORFLOW.advice(name -> true)).contains("check --device");
    }
}
