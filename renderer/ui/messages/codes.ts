import type { Language } from '#shared/bridge.ts';
import type { ErrorCode } from '#shared/errors.ts';

/** What each error code is called, as on a refusal in the journal. */
export const codeNames: Record<ErrorCode, Record<Language, string>> = {
  invalid: { en: 'Invalid', es: 'No válido' },
  unauthenticated: { en: 'Not signed in', es: 'Sin identificar' },
  forbidden: { en: 'Forbidden', es: 'Prohibido' },
  vault_locked: { en: 'Vault locked', es: 'Bóveda cerrada' },
  no_work: { en: 'No work', es: 'Sin trabajo' },
  no_resource: { en: 'No resource', es: 'Sin recurso' },
  no_procedure: { en: 'No procedure', es: 'Sin procedimiento' },
  rules_unread: { en: 'Rules unread', es: 'Reglas sin leer' },
  outside_authority: { en: 'Outside its authority', es: 'Fuera de su autoridad' },
  path_taken: { en: 'Path taken', es: 'Ruta ocupada' },
  approval_required: { en: 'Needs approval', es: 'Necesita aprobación' },
  budget_spent: { en: 'Budget spent', es: 'Presupuesto agotado' },
  paused: { en: 'Paused', es: 'En pausa' },
  not_found: { en: 'Not found', es: 'No existe' },
  conflict: { en: 'Conflict', es: 'Conflicto' },
  already_claimed: { en: 'Already claimed', es: 'Ya reservado' },
  not_ready: { en: 'Not ready', es: 'No está listo' },
  lease_lost: { en: 'Claim lost', es: 'Reserva perdida' },
  cycle: { en: 'Loop', es: 'Ciclo' },
  too_large: { en: 'Too large', es: 'Demasiado grande' },
  rate_limited: { en: 'Too many tries', es: 'Demasiados intentos' },
  internal: { en: 'Fault in Telar', es: 'Fallo de Telar' },
  unreachable: { en: 'Interrupted', es: 'Interrumpido' },
};
