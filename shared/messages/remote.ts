export const remote = {
  notHttps: {
    text: 'The remote address must begin with https://, or your PIN would travel in the clear.',
    advice: 'Tailscale Serve gives such an address.',
  },
  notAnOrigin:
    'The remote address must be a name of its own, with no path, no user and no query, and not localhost.',
  otherName: {
    text: 'This port answers only at the remote address that its owner named.',
    advice: 'A proxy must pass the Host header on as it came.',
  },
  signIn: 'Sign in with your PIN. No other key holds at this address, and a sign-in here lasts 12 hours.',
  deskOnly: { text: '{{operation}} cannot be done from the remote address.', advice: 'Do it at your desk.' },
  portTaken:
    'The port {{port}} could not be opened ({{cause}}). Set the address again for another port, and forward it there.',
} as const;
