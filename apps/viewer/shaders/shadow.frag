void main() {
#ifdef CUT_OUT
  if (material_color().a < alpha_cutoff) discard;
#endif
}
