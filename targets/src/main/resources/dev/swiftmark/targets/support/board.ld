/* The link defines FLASH_ORIGIN, FLASH_SIZE, RAM_ORIGIN, RAM_SIZE and STACK_SIZE. */
ENTRY(_start)
MEMORY {
  flash (rx) : ORIGIN = FLASH_ORIGIN, LENGTH = FLASH_SIZE
  ram (rw) : ORIGIN = RAM_ORIGIN, LENGTH = RAM_SIZE
}
SECTIONS {
  .text : { KEEP(*(.start)) *(.text .text.*) } > flash
  .rodata : { *(.rodata .rodata.* .srodata .srodata.* .data.rel.ro .data.rel.ro.* .got .got.*) . = ALIGN(16); } > flash

  /* First in RAM, so that an overflow runs into the guard below it and not into data. */
  .stack (NOLOAD) : { __stack_bottom = .; . += STACK_SIZE; __stack_top = .; } > ram
  .data : ALIGN(16) { __data_start = .; *(.data .data.* .sdata .sdata.*) . = ALIGN(16); } > ram AT> flash
  .tdata : ALIGN(16) { *(.tdata .tdata.*) } > ram AT> flash
  .tbss (NOLOAD) : { *(.tbss .tbss.*) } > ram
  /* lld gives zeroed thread-locals no room of their own, so errno would overwrite what follows. */
  .bss (NOLOAD) : ALIGN(16) { . += SIZEOF(.tbss); *(.sbss .sbss.* .bss .bss.* COMMON) . = ALIGN(16); __bss_end = .; } > ram

  __data_source = LOADADDR(.data);
  __tls_base = ADDR(.data) + SIZEOF(.data);
  __data_end = __tls_base + SIZEOF(.tdata);
  __heap_base = __bss_end;
  __heap_end = RAM_ORIGIN + RAM_SIZE;
  /* Nothing unwinds, though the Unicode tables name libgcc's unwinder. */
  __aeabi_unwind_cpp_pr0 = 0;
  __aeabi_unwind_cpp_pr1 = 0;
  /* For picolibc's _set_tls. */
  __arm32_tls_tcb_offset = 16;
  __arm64_tls_tcb_offset = 16;
  /DISCARD/ : { *(.ARM.exidx* .ARM.extab* .eh_frame .swift_modhash .swift1_autolink_entries swift5_entry .comment) }
}
