import { skipToken, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useRead } from '#renderer/transport/queries.ts';
import { transport } from '#renderer/transport/transport.ts';
import { Checkbox, Segments } from '#renderer/ui/fields.tsx';
import { Setting } from '#renderer/ui/setting.tsx';
import { reportFailure } from '#renderer/ui/toast.tsx';
import { chooseLanguage, languageChoice, languageChoices } from './language.ts';

export function LanguageSetting(): ReactNode {
  const { t } = useTranslation();
  const [choice, setChoice] = useState(languageChoice);
  return (
    <Setting title={t('settings.language')}>
      <Segments
        label={t('settings.language')}
        value={choice}
        options={languageChoices.map((value) => ({ value, label: t(`settings.languages.${value}`) }))}
        onChange={(chosen) => {
          setChoice(chosen);
          chooseLanguage(chosen);
        }}
      />
    </Setting>
  );
}

export function LoginSetting(): ReactNode {
  const { t } = useTranslation();
  const { startsAtLogin, setStartsAtLogin } = transport;
  const { data: starts, refetch } = useQuery({
    queryKey: ['startsAtLogin'],
    queryFn: startsAtLogin ? () => startsAtLogin() : skipToken,
  });
  const isDemo = useRead('core.status', {}).data?.demoPin !== undefined;
  if (isDemo || starts === undefined || setStartsAtLogin === undefined) return null;
  return (
    <Setting title={t('settings.tray')} text={t('settings.atLoginText')}>
      <Checkbox
        isSelected={starts}
        onChange={(on) => reportFailure(setStartsAtLogin(on).then(() => refetch()))}
      >
        {t('settings.atLogin')}
      </Checkbox>
    </Setting>
  );
}
