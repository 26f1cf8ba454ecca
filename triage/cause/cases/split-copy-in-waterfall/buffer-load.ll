; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -global-isel < %s

define <2 x i64> @test(ptr addrspace(7) %ptr, <2 x i32> %a, ptr %ptr1, <8 x i32> %b, ptr %ptr2, ptr addrspace(7) %ptr3) #0 {
entry:
  %load = load i64, ptr addrspace(7) %ptr, align 8
  call void asm sideeffect "", "~{memory},~{v0},~{v1},~{v2},~{v3},~{v4},~{v5},~{v6},~{v7},~{v8},~{v9},~{v10},~{v11},~{v12},~{v13},~{v14},~{v15},~{v16},~{v17},~{v18},~{v19},~{v20},~{v21},~{v22},~{v23},~{v24},~{v25},~{v26},~{v27},~{v28},~{v29},~{v30},~{v31},~{v32},~{v33},~{v34},~{v35},~{v36},~{v37},~{v38},~{v39},~{v40},~{v41},~{v42},~{v43}"()
  store <2 x i32> %a, ptr %ptr1, align 8
  store <8 x i32> %b, ptr %ptr2, align 32
  %load1 = load <2 x i64>, ptr addrspace(7) %ptr3, align 16
  store i64 %load, ptr %ptr1, align 8
  ret <2 x i64> %load1
}

attributes #0 = { "amdgpu-num-vgpr"="64" }
