/** They say nothing of what a work is about. A young loom has too few cards for their frequency to show that. */
export const commonWords: ReadonlySet<string> = new Set(
  `about after again all also and any are because been before being both but can could does each every few for from
  had has have how into its just may more most much must need needs not now off once one only other our out over same
  should some such than that the their them then there these they thing things this those too under use used uses using
  very was were what when where which while who why will with without would you your
  add added bug change changes check clean code create done error file files fix fixed get implement improve issue make
  new old problem remove set small support task test tests update work works
  algo antes como con cuando del desde despues donde entre esta estas este esto estos hay las los mas muy para pero por
  que sin sobre son sus tambien todas todo todos una unas uno unos
  actualizar agregar anadir archivo arreglar cambiar cambio codigo corregir crear fallo hacer mejorar nueva nuevo
  prueba pruebas quitar tarea trabajo usar`.split(/\s+/),
);
