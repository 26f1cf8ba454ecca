/* Gathers the code that coverage watches into address ranges that compiler/coverage.cpp reads. */
SECTIONS {
  .lanefuzz_watched : ALIGN(4096) {
    lanefuzzAmdgpuBegin = .;
    *libLLVMAMDGPUCodeGen.a:*(.text .text.*)
    lanefuzzNvptxBegin = .;
    *libLLVMNVPTXCodeGen.a:*(.text .text.*)
    lanefuzzSharedBegin = .;
    *libLLVMAMDGPUDesc.a:*(.text .text.*)
    *libLLVMAMDGPUUtils.a:*(.text .text.*)
    *libLLVMNVPTXDesc.a:*(.text .text.*)
    *libLLVMSelectionDAG.a:*(.text .text.*)
    *libLLVMGlobalISel.a:*(.text .text.*)
    *libLLVMCodeGen.a:*(.text .text.*)
    lanefuzzWatchedEnd = .;
  }
} INSERT AFTER .text;
