/* The link defines FLASH_ORIGIN, FLASH_SIZE, RAM_ORIGIN, RAM_SIZE and STACK_SIZE. */
ENTRY(swiftmark_reset)
MEMORY {
  flash (rx) : ORIGIN = FLASH_ORIGIN, LENGTH = FLASH_SIZE
  ram (rw) : ORIGIN = RAM_ORIGIN, LENGTH = RAM_SIZE
}
SECTIONS {
  /* A firmware's own vector table is never used, but it and its handlers are a part of the size. */
  .text : { KEEP(*(.start)) KEEP(*(.vectors* .vector_table* .isr_vector*)) *(.text .text.*) } > flash
  .rodata : {
    *(.rodata .rodata.* .srodata .srodata.* .data.rel.ro .data.rel.ro.* .got .got.*)
    . = ALIGN(8);
    __init_array_start = .;
    KEEP(*(.preinit_array)) KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*))) KEEP(*(.init_array))
    __init_array_end = .;
    KEEP(*(.fini_array*))
    . = ALIGN(16);
  } > flash

  /* First in RAM, so that an overflow runs into the guard below it and not into data. */
  .stack (NOLOAD) : { __stack_bottom = .; . += STACK_SIZE; __stack_top = .; } > ram
  .data : ALIGN(16) {
    __data_start = .;
    *(.data .data.* .sdata .sdata.*)
    /* These are a firmware's own sections: all that is writable, but for .bss, .sbss, .noinit and COMMON. */
    INPUT_SECTION_FLAGS(SHF_ALLOC & SHF_WRITE & !SHF_TLS) *([!.C]* .[!bns]* .b[!s]* .n[!o]* .s[!b]*)
    . = ALIGN(16);
  } > ram AT> flash
  .tdata : ALIGN(16) { *(.tdata .tdata.*) } > ram AT> flash
  .tbss (NOLOAD) : { *(.tbss .tbss.*) } > ram
  /* lld gives zeroed thread-locals no room of their own, so errno would overwrite what follows. */
  .bss (NOLOAD) : ALIGN(16) { . += SIZEOF(.tbss); *(.sbss .sbss.* .bss .bss.* .noinit* COMMON) . = ALIGN(16); __bss_end = .; } > ram

  __data_source = LOADADDR(.data);
  __tls_base = ADDR(.data) + SIZEOF(.data);
  __data_end = __tls_base + SIZEOF(.tdata);
  __heap_base = __bss_end;
  __heap_end = RAM_ORIGIN + RAM_SIZE;
  /* The names that the start-up code of CMSIS, ST and the Pico SDK expects of a linker script. */
  PROVIDE(_estack = __stack_top); PROVIDE(__StackTop = __stack_top); PROVIDE(__StackLimit = __stack_bottom);
  PROVIDE(_sidata = __data_source); PROVIDE(_etext = __data_source); PROVIDE(__etext = __data_source);
  PROVIDE(_sdata = __data_start); PROVIDE(__data_start__ = __data_start);
  PROVIDE(_edata = __data_end); PROVIDE(__data_end__ = __data_end);
  PROVIDE(_sbss = ADDR(.bss)); PROVIDE(__bss_start__ = ADDR(.bss));
  PROVIDE(_ebss = __bss_end); PROVIDE(__bss_end__ = __bss_end);
  PROVIDE(end = __heap_base); PROVIDE(_end = __heap_base); PROVIDE(__end__ = __heap_base);
  /* Nothing unwinds, though the Unicode tables name libgcc's unwinder. */
  __aeabi_unwind_cpp_pr0 = 0;
  __aeabi_unwind_cpp_pr1 = 0;
  /* For picolibc's _set_tls. */
  __arm32_tls_tcb_offset = 16;
  __arm64_tls_tcb_offset = 16;
  /DISCARD/ : { *(.ARM.exidx* .ARM.extab* .eh_frame .swift_modhash .swift1_autolink_entries swift5_entry .comment) }
}
